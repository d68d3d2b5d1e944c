SHORTHAND = {
    "d10, d5": "A ten-sided die, and one that gives 1 to 5.",
    "STR, DEX": "Strength and Dexterity.",
    "CON, INT": "Constitution and Intelligence.",
    "HP": "Hit Points: how much injury you can take.",
    "EP": "Endurance Points: how much fatigue and bruising you can take.",
    "MS": "Mental Stability: how much stress and horror you can take.",
    "XP": "Experience points, which buy improvements.",
}
