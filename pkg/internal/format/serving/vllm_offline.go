package serving

import "bx/pkg/internal/input/scan"

// VLLMOffline is not written yet.
var VLLMOffline = scan.Format{Name: "vllm-offline"}
