"""The first tables. A released migration never changes: add the next one beside it."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _issue_key() -> tuple[sa.Column[int], sa.Column[int]]:
    return (
        sa.Column(
            "repository_id", sa.BigInteger, sa.ForeignKey("repositories.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("number", sa.Integer, primary_key=True),
    )


def upgrade() -> None:
    op.create_table(
        "repositories",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("installation_id", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("first_seen_at", sa.Double, nullable=False),
        sa.Column("installed_at", sa.Double),
        sa.Column("config_read", sa.Boolean, nullable=False),
        sa.Column("config_text", sa.Text),
        sa.Column("config_fault", sa.Text),
        sa.Column("config_fault_told", sa.Text),
        sa.Column("index_digest", sa.Text),
        sa.Column("index_run", sa.Text),
        sa.Column("summary_issue", sa.Integer),
        sa.Column("summarised_until", sa.Double),
    )
    op.create_table(
        "entries",
        *_issue_key(),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("entry", sa.Text, nullable=False),
    )
    op.create_table(
        "lookup_keys",
        *_issue_key(),
        sa.Column("key", sa.BigInteger, primary_key=True),
        sa.Column("closed_at", sa.Double),
    )
    op.create_index("lookup_keys_by_key", "lookup_keys", ["repository_id", "key", "closed_at", "number"])
    op.create_table(
        "records",
        *_issue_key(),
        sa.Column("provisional", sa.Boolean, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
    )
    op.create_table(
        "pacing",
        sa.Column("installation_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("next_write_at", sa.Double, nullable=False),
        sa.Column("blocked_until", sa.Double, nullable=False),
    )
