"""The gaps are not filled with the median of months 1 to 9. If you took it over all twelve months, the test months
have leaked into training."""

filled = bookings.fillna({"distance_km": bookings["distance_km"].median()})
