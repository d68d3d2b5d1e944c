from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from characters.news import listeners

        from .operations.log import hear

        listeners.append(hear)
