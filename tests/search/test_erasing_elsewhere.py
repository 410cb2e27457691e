from adjutant.search.publishing import expire_versions, import_documents, withdraw_documents
from adjutant.search.vector_store import VectorStore


def test_a_purge_reaches_the_home_of_another_instance_once(settings, tmp_path):
    shared = {"database_url": f"sqlite:///{tmp_path}/shared.db"}
    one, other = (type(settings)(home=tmp_path / name, **shared) for name in ("one", "other"))
    for home in (one.home, other.home / "vectors"):
        home.mkdir(parents=True, exist_ok=True)
    (tmp_path / "a.txt").write_text("洗衣規定\n第一條 每週一收件。", encoding="utf-8")
    import_documents(one, [tmp_path / "a.txt"])
    vectors = VectorStore(other.home / "vectors" / "encoder.db")
    vectors.write({b"digest": b"vector"})
    expire_versions(other)
    assert vectors.read([b"digest"])

    withdraw_documents(one, ["洗衣規定"], purge=True)
    for _ in range(2):
        expire_versions(other)
    assert (vectors.read([b"digest"]), vectors.erasures()) == ({}, 1)
