"""The parts of a view as HTML, CSV and XLSX."""
