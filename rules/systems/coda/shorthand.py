SHORTHAND = {
    "2d6": "Two six-sided dice, added together.",
    "TN": "Target number: the total that a test must reach.",
    "Stam., Swift.": "The reactions Stamina and Swiftness.",
    "Will., Wis.": "The reactions Willpower and Wisdom.",
    "Picks": "Advancement picks, which buy improvements.",
}
