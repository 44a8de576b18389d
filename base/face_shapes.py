"""The ARKit shapes that a face is driven by."""

SIDED = (
    *("browDown", "browOuterUp", "cheekSquint", "eyeBlink", "eyeSquint", "eyeWide", "mouthDimple", "mouthFrown"),
    *("mouthLowerDown", "mouthPress", "mouthSmile", "mouthStretch", "mouthUpperUp", "noseSneer"),
)
CENTRAL = ("browInnerUp", "jawOpen", "mouthClose", "mouthFunnel", "mouthPucker", "mouthShrugLower", "mouthShrugUpper")
SHAPES = (*CENTRAL, *(name + side for name in SIDED for side in ("Left", "Right")))
