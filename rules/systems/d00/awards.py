"""The checklist at the end of a game session: one development point a tick."""

from rules.engine.advancement import AwardScheme
from rules.engine.inputs import YesNo

CHECKLIST = (
    YesNo("survival", "Survival", True, hint="Is still alive."),
    YesNo("ability", "Ability", hint="Made an ability check."),
    YesNo("skill", "Skill", hint="Made a skill check."),
    YesNo("discovery", "Discovery", hint="Can name something newly learned."),
    YesNo("role-playing", "Role-playing", hint="Stayed in character at a cost."),
    YesNo("innovation", "Innovation", hint="Found a clever way past an obstacle."),
    YesNo("notoriety", "Notoriety", hint="Gave people a tale to tell."),
    YesNo("personal", "Personal", hint="Had something dear at stake."),
    YesNo("victory", "Victory", hint="Came through a fight."),
    YesNo("success", "Success", hint="Met the session's main goal."),
)

AWARD = AwardScheme(
    for_party=(),
    for_each=CHECKLIST,
    amount=lambda answers: sum(answers.number(box.key) for box in CHECKLIST),
    usual=range(3, 8),
)
