from django.urls import path

from .views import moves, play

urlpatterns = [
    path("", play.page, name="play"),
    path("check/", moves.check, name="check"),
    path("rest/", moves.rest, name="rest"),
    path("dice/", play.dice_box, name="dice-box"),
    path("against/<uuid:rival>/", play.page, name="oppose"),
    path("against/<uuid:rival>/check/", moves.check, name="opposed-check"),
    path("asked/<uuid:ask>/", moves.answer, name="answer"),
    path("asked/<uuid:ask>/withdraw/", play.withdraw, name="withdraw-ask"),
    path("<uuid:deed>/follow-up/", moves.follow_up, name="follow-up"),
    path("<uuid:deed>/undo/", play.undo, name="undo-deed"),
]
