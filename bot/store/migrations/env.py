"""Run by alembic, on the connection that `bot.store.database.migrate` hands it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
