"""Card faces, which the browser and the printer both draw, and the PDF that lays them out."""
