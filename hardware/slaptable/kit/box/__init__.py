"""The enclosure: its layout, its flat panels, and the solids that they make when assembled."""
