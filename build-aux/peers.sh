# shellcheck shell=sh
# Sourced from the top of the project. Builds Ardoise in _build-test, and sets $peers and $onedal to
# Python environments with the other libraries: ARDOISE_PEERS and ARDOISE_ONEDAL, or else new ones
# made with micromamba.

environment() {
  folder=$1
  shift
  [ -x "$folder/bin/python" ] || micromamba create -y -p "$folder" -c conda-forge "$@" >&2
}

peers=${ARDOISE_PEERS:-$PWD/_build-peers/peers}
onedal=${ARDOISE_ONEDAL:-$PWD/_build-peers/onedal}
# Each gets the latest scikit-learn that its other libraries work with.
environment "$peers" scikit-learn 'py-xgboost=*=cpu*' 'lightgbm=*=cpu*' 'imbalanced-learn>=0.14.1' \
  pandas polars matplotlib-base
environment "$onedal" scikit-learn-intelex 'scikit-learn<1.9' pandas

build-aux/install-packages test >&2
[ -f _build-test/build.ninja ] || meson setup _build-test --werror >&2
meson compile -C _build-test ardoise-cli bench-engine bench-window >&2
