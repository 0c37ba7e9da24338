import pytest

from hustings.schemas.errors import BrokerError
from hustings.stream.broker.jars import kafka_jars


def test_a_jar_with_another_sum_is_refused_and_not_kept(tmp_path):
    pinned = tmp_path / "jars.sha256"
    pinned.write_text(f"{'0' * 64}  org.slf4j:slf4j-simple:1.7.36\n")
    with pytest.raises(BrokerError, match="SHA-256"):
        kafka_jars(tmp_path, pinned=pinned)
    assert not list(tmp_path.rglob("*.jar"))
