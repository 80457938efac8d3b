title: Words
file: words.py
