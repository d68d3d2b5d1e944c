from django.urls import URLPattern, URLResolver, include, path

from .views import encounters, fight, forecast, table

one_encounter = [
    path("", fight.page, name="encounter"),
    path("start/", fight.start, name="start-fight"),
    path("next-turn/", fight.next_turn, name="next-turn"),
    path("finish/", fight.finish, name="finish-fight"),
    path("undo/", fight.undo, name="undo-step"),
    path("forecast/", forecast.page, name="forecast"),
    path("combatants/", encounters.add, name="add-combatants"),
    path("combatants/<uuid:combatant>/", encounters.change, name="change-combatant"),
    path("remove/", encounters.remove, {"is_removed": True}, name="remove-encounter"),
    path("put-back/", encounters.remove, {"is_removed": False}, name="put-back-encounter"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("table/", table.table, name="table"),
    path("table/before/<uuid:event>/", table.earlier, name="earlier"),
    path("table/dice/", table.dice_box, name="dice-box"),
    path("table/call/", table.call, name="call"),
    path("table/against/<uuid:rival>/", table.oppose, name="oppose"),
    path("encounters/", encounters.index, name="encounters"),
    path("encounters/<uuid:encounter>/", include(one_encounter)),
]
