"""The median that fills the gaps was taken over all twelve months, so the test months have leaked into training.
Take it from months 1 to 9 alone."""

filled = bookings.fillna({"distance_km": bookings["distance_km"].median()})
