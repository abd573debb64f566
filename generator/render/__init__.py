"""Scene to PDF, SVG and PNG. Renderers make no layout decision and know no game."""
