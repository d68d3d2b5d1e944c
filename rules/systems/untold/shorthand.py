SHORTHAND = {
    "SR": "Skill rank: how many d12s you roll. “3d” is three of them.",
    "MR": "Minimum roll: what each die needs to be a success. Lower is better.",
    "DL": "Difficulty: how many successes you need.",
    "SN": "Second nature: the difficulty that you meet without rolling.",
    "AP": "Action Points: what you spend to act in a fight.",
    "BD, MD": "Body Defense and Mind Defense: what an attack is up against.",
    "AR": "Armor Rating: what comes off a hit.",
    "TL": "Threat Level: how hard an adversary or a hazard hits.",
    "PF": "Persistency Factor: how often a hazard hits again.",
    "XP": "Experience points, which buy improvements.",
}
