import os

from django.core.wsgi import get_wsgi_application

from .backends.sqlite3.base import DatabaseWrapper

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rollbook.settings")
DatabaseWrapper.may_create = False

application = get_wsgi_application()
