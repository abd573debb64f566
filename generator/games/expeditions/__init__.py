"""What the card games share: suits, the order and scoring of an expedition, and the journeys' art."""
