"""The one door to a model: the page, the CLI, the HTTP API and evaluation all come through it."""

import os
import time
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from seq2seq import checkpoint, decoding, inspection, limits, sources
from seq2seq.checkpoint import Model
from seq2seq.errors import InputError, UnknownLanguageError
from seq2seq.inspection import Trace
from seq2seq.limits import DEFAULT_BEAM
from seq2seq.model.decoders import DEFAULT_DECODER, decoder_classes
from seq2seq.model.search import search
from seq2seq.results import Result, Sentence
from seq2seq.text import languages
from seq2seq.text.normalize import is_spaced
from seq2seq.text.segments import Segment, segment_line, whole_segment
from seq2seq.text.sentences import split_lines


class _Document(NamedTuple):
    direction: str
    lines: list[list[Segment]]
    breaks: list[str]

    @property
    def segments(self) -> list[Segment]:
        return [segment for line in self.lines for segment in line]

    def segment(self, index: int) -> Segment:
        segments = self.segments
        if index not in range(len(segments)):
            raise InputError(f"The text has {len(segments)} sentences, so none is number {index}.")
        return segments[index]


class Translator:
    """Holds weights only, so threads may share one. A `direction` of None is detected."""

    def __init__(self, models: Iterable[Model], origin: str = "") -> None:
        self.models = {model.config.direction: model for model in models}
        self.origin = origin  # which model and revision this is

    @classmethod
    def load(
        cls,
        model: str | os.PathLike[str] | None = None,
        revision: str | None = None,
        decoder_files: Sequence[str | os.PathLike[str]] = (),
    ) -> "Translator":
        """The packaged checkpoints, a folder or a Hub repo.

        `decoder_files` are Python files of your own, with the classes of further decoders.
        """
        classes = decoder_classes(decoder_files)
        folder, origin = sources.locate(model, revision, classes)
        return cls(checkpoint.load_all(folder, classes), origin)

    @property
    def directions(self) -> list[str]:
        return list(self.models)

    def decoders(self, direction: str | None = None) -> list[str]:
        """The decoders of one direction, or of any."""
        models = [self.model(direction)] if direction else self.models.values()
        return list(dict.fromkeys(name for model in models for name in model.network.decoders))

    def detect(self, text: str) -> str:
        """The direction whose source language `text` is in."""
        if direction := self.direction_of(text):
            return direction
        raise UnknownLanguageError(self.unknown_language)

    def direction_of(self, text: str) -> str | None:
        return languages.detect(text, {name: each.vocabulary for name, each in self.models.items()})

    def split(self, text: str, direction: str | None = None) -> list[str]:
        """The sentences that `text` is translated as."""
        return [segment.text for segment in self._read(text, direction).segments]

    @property
    def unknown_language(self) -> str:
        names = dict.fromkeys(
            languages.language_name(m.config.source) for m in self.models.values()
        )
        verdict = f"neither {' nor '.join(names)}" if len(names) > 1 else f"not {next(iter(names))}"
        return f"The text is {verdict}. Set the direction to translate it anyway."

    def translate(
        self,
        text: str,
        decoder: str | None = None,
        direction: str | None = None,
        beam: int = DEFAULT_BEAM,
    ) -> Result:
        return self.translate_many([text], decoder, direction, beam)[0]

    def translate_many(
        self,
        texts: Iterable[str],
        decoder: str | None = None,
        direction: str | None = None,
        beam: int = DEFAULT_BEAM,
    ) -> list[Result]:
        if isinstance(texts, str):
            raise InputError("translate_many takes a list of texts; for one text, use translate.")
        documents = [self._read(text, direction) for text in texts]
        results: dict[int, Result] = {}
        for each in self.models:
            group = {
                i: document for i, document in enumerate(documents) if document.direction == each
            }
            if group:
                name = self.choose_decoder(decoder, each)
                translated = self._translate(each, list(group.values()), [name], beam)
                results.update(zip(group, translated[name], strict=True))
        return [results[index] for index in range(len(documents))]

    def compare(
        self,
        text: str,
        decoders: Sequence[str] | None = None,
        direction: str | None = None,
        beam: int = DEFAULT_BEAM,
        sentence: int | None = None,
    ) -> dict[str, Result]:
        """Each decoder's translation, from one encoding of the text or of one `sentence` of it."""
        document = self._read(text, direction)
        if sentence is not None:
            document = _Document(document.direction, [[document.segment(sentence)]], [""])
        names = [decoders] if isinstance(decoders, str) else decoders
        names = [
            self.choose_decoder(name, document.direction)
            for name in names or self.decoders(document.direction)
        ]
        translated = self._translate(
            document.direction, [document], list(dict.fromkeys(names)), beam
        )
        return {name: result for name, (result,) in translated.items()}

    def score(
        self, source: str, target: str, decoder: str | None = None, direction: str | None = None
    ) -> Sentence:
        """Forced decoding: the probabilities and attention for a translation that you give."""
        model = self.model(direction or self.detect(limits.check_text(source)))
        limit = model.config.architecture.max_length
        if not limits.check_text(source, 40 * limit).strip():
            raise InputError("There is no sentence to score a translation of.")
        segment = whole_segment(source, model.vocabulary)
        if len(segment.ids) > limit:
            raise InputError(f"The source has {len(segment.ids)} tokens; scoring takes {limit}.")
        name = self.choose_decoder(decoder, model.config.direction)
        return decoding.force(model, name, segment, limits.check_text(target, 40 * limit))

    def inspect(
        self,
        text: str,
        decoder: str | None = None,
        direction: str | None = None,
        beam: int = DEFAULT_BEAM,
        sentence: int = 0,
        prefix: Sequence[int] = (),
        focus: Mapping[int, int] | None = None,
    ) -> Trace:
        """One sentence's translation, step by step. `prefix` and `focus` are as in a `Trace`."""
        document = self._read(text, direction)
        model, segment = self.models[document.direction], document.segment(sentence)
        name = self.choose_decoder(decoder, document.direction)
        width = limits.check_beam(beam)
        return inspection.trace(model, name, segment, width, tuple(prefix), focus)

    def force_token(self, trace: Trace, step: int, token: str | int) -> Trace:
        """What if `step` had written `token`, a string or an id? Decodes on from there."""
        prefix, focus = self._until(trace, step)
        ids = [each.id for each in trace.alternatives[step] if token in (each.token, each.id)]
        if not ids:
            target = self.models[trace.direction].vocabulary.target
            ids = target.encode(token.strip()) if isinstance(token, str) else [token]
        return self._retrace(trace, (*prefix, *ids), focus)

    def force_attention(self, trace: Trace, step: int, position: int) -> Trace:
        """What if `step` had attended to the source token at `position` alone?"""
        prefix, focus = self._until(trace, step)
        return self._retrace(trace, prefix, focus | {step: position})

    def _until(self, trace: Trace, step: int) -> tuple[tuple[int, ...], dict[int, int]]:
        if step not in range(len(trace.ids)):
            raise InputError(f"The translation has steps 0 to {len(trace.ids) - 1}.")
        return trace.ids[:step], trace.focus_until(step)

    def _retrace(self, trace: Trace, prefix: tuple[int, ...], focus: dict[int, int]) -> Trace:
        model = self.models[trace.direction]
        return inspection.trace(model, trace.decoder, trace.segment, trace.beam, prefix, focus)

    def model(self, direction: str) -> Model:
        if not isinstance(direction, str) or direction not in self.models:
            raise InputError(f"No direction {direction!r}. Choose from {', '.join(self.models)}.")
        return self.models[direction]

    def choose_decoder(self, name: str | None, direction: str | None = None) -> str:
        """`name` if there is such a decoder; for None, the default one."""
        names = self.decoders(direction)
        if name is not None and name not in names:
            raise InputError(f"No decoder {name!r}. Choose from {', '.join(names)}.")
        return name or (DEFAULT_DECODER if DEFAULT_DECODER in names else names[-1])

    def _read(self, text: str, direction: str | None) -> _Document:
        limits.check_text(text)
        model = self.model(direction or self.detect(text))
        lines, breaks = split_lines(text)
        limit = model.config.architecture.max_length
        segments = [segment_line(line, model.vocabulary, limit) for line in lines]
        return _Document(model.config.direction, segments, breaks)

    def _translate(
        self, direction: str, documents: list[_Document], names: list[str], beam: int
    ) -> dict[str, list[Result]]:
        model, width = self.models[direction], limits.check_beam(beam)
        segments = [each for document in documents for each in document.segments]
        sentences: dict[tuple[str, int], Sentence] = {}
        seconds = dict.fromkeys(names, 0.0)
        for indices in decoding.batches(segments, width):
            batch = [segments[index] for index in indices]
            memory = decoding.encode(model, batch)
            constraints = [decoding.constraints(segment) for segment in batch]
            for name in names:
                started = time.perf_counter()
                beams = search(model.packed.decoder(name), memory, constraints, width)
                for index, segment, found in zip(indices, batch, beams, strict=True):
                    sentences[name, index] = decoding.to_sentence(model, segment, found.finished[0])
                seconds[name] += (time.perf_counter() - started) / len(documents)

        space = " " * is_spaced(model.config.target)
        results: dict[str, list[Result]] = {name: [] for name in names}
        for name in names:
            in_order = iter([sentences[name, index] for index in range(len(segments))])
            for document in documents:
                lines = [[next(in_order) for _ in line] for line in document.lines]
                text = "".join(
                    space.join(sentence.text for sentence in line) + line_break
                    for line, line_break in zip(lines, document.breaks, strict=True)
                )
                flat = [sentence for line in lines for sentence in line]
                results[name].append(Result(text, flat, direction, name, seconds[name]))
        return results
