"""Prometheus metrics. They come from the topics, so any broadcaster has those of the whole cluster's workers."""

from aiokafka import ConsumerRecord
from cachetools import LRUCache
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from ..schemas.errors import BrokerError
from ..schemas.spans import Frozen, Repair
from .activity import Activity
from .broker import topics
from .broker.cluster import administering, answered, committed
from .broker.reader import readable
from .broker.store import Store

_PATIENCE = 5.0


class _Outline(Frozen):
    """What is counted of a turn, tagged or not."""

    debate: str
    turn: int | None = None
    origin: str | None = None
    repairs: tuple[Repair, ...] = ()


class Metrics:
    def __init__(self, store: Store, activity: Activity) -> None:
        self._store, self._activity = store, activity
        self._registry = own = CollectorRegistry()
        ProcessCollector(registry=own)
        self.viewers = Gauge("hustings_viewers", "Viewers of this broadcaster", registry=own)
        self.watched = Gauge("hustings_watched_debates", "Debates that this broadcaster holds", registry=own)
        self.dropped = Counter("hustings_dropped_viewers", "Viewers dropped for being too slow", registry=own)
        self._repairs = Counter("hustings_repairs", "Repairs of the model's tags", ["fault"], registry=own)
        for fault in ("text", "tags"):
            self._repairs.labels(fault)
        self._letters = Counter("hustings_dead_letters", "Messages that could not be used", registry=own)
        self._lag = Gauge("hustings_lag_messages", "Input that a worker has yet to commit", ["worker"], registry=own)
        self._latency = Histogram(
            "hustings_tag_latency_seconds",
            "From a turn's arrival in Kafka to that of its final tags",
            buckets=(0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60),
            registry=own,
        )
        Gauge("hustings_lag_seconds", "The longest wait for tags now", registry=own).set_function(activity.lag)
        up = Gauge("hustings_broker_up", "1 while Kafka answers", registry=own)
        up.set_function(lambda: activity.reachable)
        self._arrived: LRUCache[tuple[str, int | str], float] = LRUCache(10_000)

    def take(self, record: ConsumerRecord) -> None:
        if record.topic == topics.DEAD_LETTERS and record.value:
            self._letters.inc()
        for turn in readable(_Outline, [record]) if record.topic in (topics.TURNS, topics.EVENTS) else ():
            name = turn.origin or (
                f"{record.topic}:{record.partition}:{record.offset}" if turn.turn is None else turn.turn
            )
            key = turn.debate, name
            if record.topic == topics.EVENTS:
                for repair in turn.repairs:
                    self._repairs.labels(repair.fault).inc()
            # The two topics are read independently, so either record may be seen first.
            at = record.timestamp / 1000 * (1 if record.topic == topics.EVENTS else -1)
            if self._arrived.get(key, 0) * at < 0:
                if (waited := self._arrived.pop(key) + at) >= 0:
                    self._latency.observe(waited)
            else:
                self._arrived.setdefault(key, at)

    async def exposition(self) -> bytes:
        self._lag.clear()
        try:
            async with answered(self._store.url, _PATIENCE), administering(self._store.url) as admin:
                for role, names in topics.READ_BY.items():
                    done, ends = (
                        await committed(admin, role),
                        await self._store.reader.ends(self._store.partitions(*names)),
                    )
                    self._lag.labels(role).set(sum(end - done.get(home, 0) for home, end in ends.items()))
        except BrokerError:
            self._activity.reachable = False
        return generate_latest(self._registry)
