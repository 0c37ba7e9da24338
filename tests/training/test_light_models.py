import shutil
import subprocess
import sys

from hustings.analysis.resolutions.inventory import EDUCATION
from hustings.analysis.resolutions.models import load


def train(folder):
    command = [sys.executable, "-m", "hustings.cli.train_resolutions", folder, "--out", folder / "models.safetensors"]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_command_rebuilds_the_models_and_leaves_the_text_out(shared, tmp_path):
    for number in (6, 12, 24):
        (source,) = (shared / "resolutions" / "train").glob(f"*_res_{number}.json")
        shutil.copy(source, tmp_path)
        if number == 6:
            assert "three conferences" in train(tmp_path).stderr
    result = train(tmp_path)
    assert result.returncode == 0, result.stderr
    models = load(tmp_path / "models.safetensors")
    biases = dict(zip((tag.code for tag in EDUCATION), models.heads.en.bias[-len(EDUCATION) :], strict=True))
    assert biases["CCUT_GCITIZ"] > 0 == biases["CCUT_DIGIT"]
    assert b"enseignement" not in (tmp_path / "models.safetensors").read_bytes().lower()
