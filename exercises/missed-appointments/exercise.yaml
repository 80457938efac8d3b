title: 'Project: who will miss their appointment?'
file: missed_appointments.ipynb
minutes: 90
prompt: |
  Clean a clinic's bookings, fit a model of who will stay away, decide whom to call, and
  write the manager a memo. Open the notebook in Jupyter: it has the whole story.
limits: {cpu_seconds: 30, file_seconds: 300, memory_mb: 4096, reply_mb: 256}
packages: [matplotlib, numpy, pandas]
tasks:
- id: cleaning
  points: 4
  partial: true
  hints:
  - Run `value_counts(dropna=False)` on `visit`, `attended` and `distance_km`.
  - '`.str.strip().str.lower()` makes the spellings agree. A negative distance means unknown.'
- id: split
  points: 2
  partial: true
  hints: ['Split first. Take the median from `train`, and give that one number to both parts.']
- {id: plot, points: 2, manual: true}
- id: fit
  points: 4
  partial: true
  hints:
  - Which column would the clinic know only after the appointment?
  - '`predict_proba(...)[:, 1]` is the probability of class 1.'
- id: decision
  points: 3
  partial: true
  hints: ['Set the expected saving of a call to 0, and solve for the risk.']
- {id: memo, points: 5, manual: true}
