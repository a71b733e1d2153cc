# YOLOv10's network, slimmed for a CPU. The stem takes 4 pixels in one step, and ReLU fuses into the convolutions.
# Attention is left out, so that tiles of any size behave alike.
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
  - [[14, 17, 20], 1, v10Detect, [nc]]
