"""The agent that analyses each debate's resolution, once."""

import logging
from contextlib import aclosing
from typing import TYPE_CHECKING

from ..schemas.errors import InputError
from ..schemas.side_stream import AnalysedResolution, Attachment, DebatedResolution
from ..stream.attaching import analysis_so_far, claim
from ..stream.broker import topics
from ..stream.broker.store import Store
from .background import Background
from .deliveries import Delivery, reject, sent_home, unpack

if TYPE_CHECKING:  # the models' libraries are imported with the models, in the background
    from ..analysis.resolutions.linking_analyst import Analyst

log = logging.getLogger(__name__)


async def analyse_resolutions(store: Store, background: Background[Analyst], batch: list[Delivery]) -> list[Delivery]:
    # Refusals first: they need no model.
    admitted = [(delivery, *found) for delivery in batch if (found := await _admit(store, delivery))]
    for delivery, resolution, attachment in admitted:
        if not await _is_analysed(store, resolution.debate):
            await _analyse(store, background, delivery, resolution, attachment)
    return []


async def _admit(store: Store, delivery: Delivery) -> tuple[DebatedResolution, Attachment] | None:
    resolution = await unpack(store, delivery, DebatedResolution)
    if resolution is None or await sent_home(store, delivery, resolution):
        return None
    try:
        return resolution, await claim(store, resolution)
    except InputError as error:
        await reject(store, delivery, str(error))
        return None


async def _is_analysed(store: Store, debate: str) -> bool:
    async with aclosing(analysis_so_far(store, debate)) as records:
        async for record in records:
            if isinstance(record, AnalysedResolution):
                return True
    return False


async def _analyse(
    store: Store, background: Background[Analyst], delivery: Delivery, it: DebatedResolution, attachment: Attachment
) -> None:
    try:
        findings = await background.run(lambda analyst: analyst.findings(it))
    except Exception as error:
        log.exception("A resolution could not be analysed")
        await reject(store, delivery, f"the analysis failed: {error}")
        return
    record = AnalysedResolution(debate=it.debate, attachment=attachment, resolution=it, findings=findings)
    await store.publish(topics.ANALYSIS, record, topics.unique_key(it.debate, "resolution"))
