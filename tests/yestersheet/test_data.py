from pathlib import Path

from yestersheet.data import data_dir


def test_data_is_in_the_users_own_folder_unless_another_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("YESTERSHEET_DATA_DIR", str(tmp_path))
    assert data_dir() == tmp_path.resolve()
    monkeypatch.delenv("YESTERSHEET_DATA_DIR")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert data_dir().is_relative_to(Path.home()) and data_dir().name == "yestersheet"
