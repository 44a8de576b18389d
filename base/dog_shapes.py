"""What a dog's Intent has in its face, beside ARKit shapes. Each runs from 0 to 1, so a signed one is a pair."""

DOG_SHAPES = (
    *("tailUp", "tailDown", "tailLeft", "tailRight", "tailTipLeft", "tailTipRight"),
    *("earsUp", "earsBack", "tongueOut", "headTiltLeft", "headTiltRight", "shortSteps"),
)
