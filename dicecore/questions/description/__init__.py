"""What a page is described with: the page itself, its parts, and the places where they go."""
