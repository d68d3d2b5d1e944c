from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from characters.news import doorkeepers, listeners

        from .operations.log import hear
        from .operations.steps import call_whoever_is_next

        listeners.append(hear)
        doorkeepers.append(call_whoever_is_next)
