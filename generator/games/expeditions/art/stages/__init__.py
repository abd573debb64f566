"""The regions that journeys cross. A module gives the six `SCENES` on the way to one place."""
