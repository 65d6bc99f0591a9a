"""How well predicted complexes match known ones."""
