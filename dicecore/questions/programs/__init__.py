"""The Program page. `program_page.py` reads its link, and each other module is one of its views."""
