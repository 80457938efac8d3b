"""The class server: students hand work in, and the instructor follows the class.

Public modules: `classroom`, `graded_folder`, `listening`, `timetable`, `web.app`.
"""
