title: Churn
file: churn.py
