"""Charts as SVG elements, so that their marks are links and their colours are the theme's."""
