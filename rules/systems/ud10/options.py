"""What a table can change. The defaults are the book's."""

from rules.engine.inputs import Choice, Integer, YesNo

OPTIONS = (
    Integer("attribute-points", "Attribute points", 5),
    Integer("attribute-cap", "Attribute cap", 3),
    Integer("status-points", "Status points", 5),
    Integer("status-cap", "Status cap", 3),
    Integer("skill-points", "Skill points", 10),
    Integer("skill-cap", "Skill cap", 3),
    Integer("attribute-price", "Attribute price", 3),
    Integer("new-skill-price", "New skill price", 2),
    Choice("hp-penalty", "HP penalty", {"per-point": "−1 for each point below 0", "flat": "−1 in all"}),
    YesNo("body-zones", "Body zones"),
    YesNo("buffer", "Buffer"),
    YesNo("penetration", "Penetration"),
    YesNo("fleeing-and-retreat", "Fleeing and retreat"),
    YesNo("reroll-initiative", "Reroll initiative"),
)
