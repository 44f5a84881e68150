# The figures that Oda, Shirai and Kertkeidkachorn report in "Learning Contextualized Box Embeddings
# with Prototypical Networks". Nothing here was measured by this project.
living_thing:
  counts:
    train: {senses: 1713, words: 1809, instances: 15838}
    dev: {wsd: 13, wsd_rare: 5, new: 0, not_new: 23, hypernym: 2}
    test: {wsd: 190, wsd_rare: 66, new: 20, not_new: 500, hypernym: 107}
  wsd:  # all, rare
    bert_nn: [.816, .727]
    metric_wsd: [.821, .773]
    protobox: [.884, .788]
  new_sense:  # accuracy, precision, recall, F1
    bert_nn: [.744, .099, .700, .174]
    metric_wsd: [.712, .055, .400, .096]
    protobox: [.704, .053, .400, .094]
  hypernyms:  # accuracy, MRR, Wu-Palmer
    bert_nn: {nearest: [.150, .259, .754]}
    metric_wsd: {nearest: [.103, .219, .767]}
    protobox: {"0.5": [.439, .502, .855], "0.7": [.533, .570, .876], "0.9": [.579, .604, .877]}
  containments: {animal | dog: .999, dog | animal: 3.12e-9, cat | dog: .146, dog | cat: .089}
artifact:
  counts:
    train: {senses: 1939, words: 1994, instances: 8708}
    dev: {wsd: 9, wsd_rare: 5, new: 0, not_new: 18, hypernym: 2}
    test: {wsd: 78, wsd_rare: 40, new: 12, not_new: 221, hypernym: 32}
  wsd:
    bert_nn: [.744, .775]
    metric_wsd: [.872, .925]
    protobox: [.859, .875]
  new_sense:
    bert_nn: [.682, .069, .417, .119]
    metric_wsd: [.674, .119, .833, .208]
    protobox: [.618, .086, .667, .152]
  hypernyms:
    bert_nn: {nearest: [.094, .150, .567]}
    metric_wsd: {nearest: [.062, .170, .505]}
    protobox: {"0.5": [.125, .179, .628], "0.7": [.156, .175, .644], "0.9": [.062, .076, .621]}
  containments:
    {building | house: .766, house | building: 2.97e-4, hotel | house: .011, house | hotel: .013}
entity:
  counts:
    train: {senses: 12760, words: 11029, instances: 84962}
    dev: {wsd: 125, wsd_rare: 54, new: 7, not_new: 144, hypernym: 11}
    test: {wsd: 2514, wsd_rare: 992, new: 295, not_new: 3379, hypernym: 658}
  wsd:
    bert_nn: [.579, .602]
    metric_wsd: [.711, .588]
    protobox: [.707, .584]
  new_sense:
    bert_nn: [.656, .119, .515, .194]
    metric_wsd: [.633, .138, .678, .229]
    protobox: [.628, .132, .651, .219]
  hypernyms:
    bert_nn: {nearest: [.068, .113, .460]}
    metric_wsd: {nearest: [.073, .124, .494]}
    protobox: {"0.5": [.061, .084, .539], "0.7": [.081, .113, .558], "0.9": [.100, .126, .565]}
  containments: {}
sweep:  # by dimensions: all, rare
  32: [.744, .593]
  64: [.784, .630]
  128: [.792, .685]
  192: [.752, .630]
  256: [.736, .574]
