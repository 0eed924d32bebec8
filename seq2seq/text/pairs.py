import gzip
def read_pairs(path, languages):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="\n") as f:
        rows = [tuple(l.rstrip("\n").split("\t")) for l in f]
    return rows if languages[0] == "zh" else [r[::-1] for r in rows]
