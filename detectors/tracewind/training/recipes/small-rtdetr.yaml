# An RT-DETR on the layers of small-yolo.yaml, so that it can start from that model's weights.
nc: 1 # Replaced by the number of labels.
activation: torch.nn.ReLU()
backbone:
  - [-1, 1, Conv, [32, 6, 4, 1]]
  - [-1, 1, Conv, [32, 3, 1]]
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 1, C2f, [64, True]] # 3: stride 8
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 2, C2f, [96, True]] # 5: stride 16
  - [-1, 1, SCDown, [128, 3, 2]]
  - [-1, 1, C2f, [128, True]]
  - [-1, 1, SPPF, [128, 5]] # 8: stride 32
head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 5], 1, Concat, [1]]
  - [-1, 1, C2f, [96]] # 11
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, C2f, [64]] # 14
  - [-1, 1, Conv, [64, 3, 2]]
  - [[-1, 11], 1, Concat, [1]]
  - [-1, 1, C2f, [96]] # 17
  - [-1, 1, SCDown, [96, 3, 2]]
  - [[-1, 8], 1, Concat, [1]]
  - [-1, 1, C2fCIB, [128, True]] # 20
  - [-1, 1, AIFI, [256, 4]] # 21
  # Classes, width, queries, points, heads, layers, feed-forward width, dropout, activation, last layer, noised queries.
  - [[17, 21], 1, RTDETRDecoder, [nc, 64, 40, 4, 4, 2, 256, 0.0, None, -1, 30]]
