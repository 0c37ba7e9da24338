"""Boosted trees by LightGBM, copied out into plain arrays."""

from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

from ..analysis.trees import Trees
from ..gguf.llama import Floats

_COMMON = {
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
    "max_bin": 63,
    "lambda_l2": 10,
}


def boost(features: Floats, targets: NDArray[Any], rounds: int, **settings: Any) -> lightgbm.Booster:
    return lightgbm.train({"objective": "binary"} | _COMMON | settings, lightgbm.Dataset(features, targets), rounds)


def as_arrays(booster: lightgbm.Booster) -> Trees:
    features: list[int] = []
    values: list[float] = []
    children: list[list[int]] = []

    def add(node: dict[str, Any]) -> int:
        place = len(values)
        features.append(node.get("split_feature", 0))
        values.append(node["leaf_value"] if "leaf_value" in node else node["threshold"])
        children.append([place, place])
        if "left_child" in node:
            children[place] = [add(node["left_child"]), add(node["right_child"])]
        return place

    roots = np.array([add(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]], np.int32)
    outputs = booster.num_model_per_iteration()
    return Trees(
        roots.reshape(-1, outputs), np.array(features, np.int32), np.array(values), np.array(children, np.int32)
    )
