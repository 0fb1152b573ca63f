"""The Program page. `program_page.py` reads its link, and `page.py` arranges its views."""
