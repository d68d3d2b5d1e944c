SHORTHAND = {
    "d00": "Two ten-sided dice, read as 00 to 99. Roll at or under your score.",
    "2D+2": "Two ten-sided dice, plus 2. For D/2, halve the die and round up.",
    "STR, END": "Strength and Endurance.",
    "DEX, AGL": "Dexterity and Agility.",
    "PER, LOG": "Perception and Logic.",
    "CHA, WIL": "Charisma and Willpower.",
    "BP": "Body Points: how much injury you can take.",
    "DP": "Development points, which buy improvements.",
}
