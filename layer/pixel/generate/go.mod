module github.com/krkr/krkr/layer/pixel/generate

go 1.26.0
