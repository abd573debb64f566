// The view that edits a design.
