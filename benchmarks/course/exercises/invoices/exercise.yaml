title: Invoices
file: invoices.py
