from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from pinochle_site.accounts.models import Learner


@pytest.mark.django_db(transaction=True)
def test_writers_queue_and_never_meet_a_locked_database():
    """Reading, then writing, in one transaction is what SQLite refuses with its defaults."""
    learner = Learner.objects.create()

    def write(number):
        try:
            with transaction.atomic():
                row = Learner.objects.select_for_update().get(pk=learner.pk)
                row.introduced.append(number)
                row.save()
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, range(40)))
    assert sorted(Learner.objects.get().introduced) == list(range(40))
