def test_healthz_reports_the_database(client, db):
    response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (200, "ok")
