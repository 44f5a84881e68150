"""ProtoBox as Oda, Shirai and Kertkeidkachorn published it, with its two baselines."""
