"""A chart laid out as plain shapes, from which its SVG and its PNG are both drawn."""
