package settings

import (
	"slices"
	"testing"

	"bx/pkg/internal/base/lists"
)

func TestAKeyThatRestatesAnotherIsLeftOutOfLabels(t *testing.T) {
	configs := lists.Map([]string{"c=1 tag=u1_n10 users=1", "c=2 tag=u2_n10 users=2"}, config)

	labels, dependents := Concise(configs, nil, "users")
	if !slices.Equal(labels.Names, []string{"users=1", "users=2"}) || dependents != nil {
		t.Errorf("names %q, dependents %v", labels.Names, dependents)
	}
}

func TestAKeyThatFollowsFromAnotherIsReturned(t *testing.T) {
	texts := []string{"model=a tp=1 n=1", "model=a tp=1 n=2", "model=b tp=4 n=1", "model=b tp=4 n=2"}
	configs := lists.Map(texts, config)

	labels, dependents := Concise(configs, nil)
	if labels.Names[3] != "b, n=2" || !slices.Equal(dependents, []Dependent{{Key: "tp", On: "model"}}) {
		t.Errorf("names %q, dependents %v", labels.Names, dependents)
	}
}

func TestTwoConfigurationsKeepAllThatTellsThemApart(t *testing.T) {
	labels, _ := Concise(lists.Map([]string{"model=a tp=1 n=3", "model=b tp=4 n=2"}, config), nil)
	if labels.Names[0] != "a, tp=1, n=3" {
		t.Errorf("names %q", labels.Names)
	}
}
