#!/usr/bin/env python3
"""Makes the tiny random models in tests/files/encoders, and what `transformers` says of them and of the real ones.

Needs torch, transformers 4, sentencepiece and pillow.
"""

import json
import shutil
import string
import tempfile
from pathlib import Path

import numpy as np
import sentencepiece
import torch
import transformers
from PIL import Image

OUT = Path(__file__).resolve().parent.parent / "files" / "encoders"
TEXTS = [
    "The ripe apple fell.",
    "Unripe apples cost $5,20 (or more)!",
    "Crème BRÛLÉE,\tİstanbul a\u200bb Привет 苹果很好 😀",
    "A grey stone; it's well-known. " + "pneumono" * 13,
]
LONG = "the ripe apple fell on a grey stone " * 9
REAL = {
    "e5-small": ("intfloat/e5-small-v2", "query: "),
    "minilm": ("sentence-transformers/all-MiniLM-L6-v2", ""),
    "multilingual": ("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", ""),
}
SIZES = {"hidden_size": 24, "num_hidden_layers": 2, "num_attention_heads": 3}


def unit(vector):
    return [round(float(value), 6) for value in vector / vector.norm()]


def shaken(model):
    """A new model's biases are 0 and its scales 1, which would hide a mistake in either."""
    for name, weights in model.named_parameters():
        weights += torch.randn_like(weights) * (1 if "word" in name else 0.15)
    return model.eval()


def text_cases(model, tokenizer, prefix=""):
    return [
        {
            "input": text,
            "tokens": tokenizer(text, add_special_tokens=False).input_ids,
            "vector": unit(
                model(**tokenizer(prefix + text, return_tensors="pt")).last_hidden_state[0].mean(0)
            ),
        }
        for text in TEXTS
    ]


def picture_cases(model, processor):
    pixels = processor(Image.open(OUT / "picture.png"), return_tensors="pt")
    return [{"input": "picture.png", "vector": unit(model(**pixels).pooler_output[0])}]


def tiny_bert():
    folder = OUT / "bert"
    words = (
        "[PAD] [UNK] [CLS] [SEP] [MASK] the ripe apple fell on grey stone un ##ripe creme 苹 果 . , $ ! ' -"
    )
    pieces = [*words.split(), *string.ascii_lowercase, *("##" + letter for letter in string.ascii_lowercase)]
    config = transformers.BertConfig(len(pieces), intermediate_size=37, max_position_embeddings=40, **SIZES)
    model = shaken(transformers.BertModel(config, add_pooling_layer=False))
    model.save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(pieces) + "\n", encoding="utf-8")
    tokenizer = transformers.BertTokenizerFast(str(folder / "vocab.txt"))

    # 72 tokens, where a window holds 38: two of 36.
    ids = tokenizer(LONG, add_special_tokens=False).input_ids
    windows = torch.tensor([[2, *ids[:36], 3], [2, *ids[36:], 3]])
    long = {"input": LONG, "tokens": ids, "vector": unit(model(windows).last_hidden_state.sum((0, 1)))}
    return [*text_cases(model, tokenizer), long]


def tiny_roberta():
    folder = OUT / "xlm-roberta"
    folder.mkdir()
    with (folder / "sentencepiece.bpe.model").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter([*TEXTS[:2], LONG, "pneumono", "苹果"]),
            model_writer=file,
            vocab_size=40,
            hard_vocab_limit=False,
            normalization_rule_name="identity",
            minloglevel=2,
        )
    tokenizer = transformers.XLMRobertaTokenizer(str(folder / "sentencepiece.bpe.model"))
    config = transformers.XLMRobertaConfig(
        len(tokenizer), intermediate_size=40, max_position_embeddings=200, type_vocab_size=1, **SIZES
    )
    model = shaken(transformers.XLMRobertaModel(config, add_pooling_layer=False)).half()
    model.save_pretrained(folder)
    return text_cases(model.float(), tokenizer)


def tiny_dinov2():
    model = shaken(transformers.Dinov2Model(transformers.Dinov2Config(image_size=40, patch_size=4, **SIZES)))
    processor = transformers.BitImageProcessor(
        size={"shortest_edge": 32},
        crop_size={"height": 28, "width": 28},
        image_mean=transformers.image_utils.IMAGENET_DEFAULT_MEAN,
        image_std=transformers.image_utils.IMAGENET_DEFAULT_STD,
    )
    model.save_pretrained(OUT / "dinov2")
    processor.save_pretrained(OUT / "dinov2")
    return picture_cases(model, processor)


def main():
    torch.manual_seed(1)
    torch.set_grad_enabled(False)
    shutil.rmtree(OUT, ignore_errors=True)
    OUT.mkdir()
    y, x = np.mgrid[:60, :80]
    waves = np.stack([np.sin(x / 5), np.cos((x + y) / 7), np.sin(np.hypot(x - 30, y - 25) / 3)], axis=2)
    Image.fromarray((128 + 110 * waves).astype(np.uint8)).save(OUT / "picture.png")

    cases = {"bert": tiny_bert(), "xlm-roberta": tiny_roberta(), "dinov2": tiny_dinov2()}
    with tempfile.TemporaryDirectory() as cache:

        def load(kind, name):
            return kind.from_pretrained(name, cache_dir=cache)

        for name, (repository, prefix) in REAL.items():
            model, tokenizer = (
                load(transformers.AutoModel, repository),
                load(transformers.AutoTokenizer, repository),
            )
            cases[name] = text_cases(model, tokenizer, prefix)
        repository = "facebook/dinov2-small"
        cases["dinov2-small"] = picture_cases(
            load(transformers.AutoModel, repository), load(transformers.AutoImageProcessor, repository)
        )
    (OUT / "expected.json").write_text(json.dumps(cases, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
