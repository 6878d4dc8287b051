# Sourced by the scripts beside it. Programs from conda-forge go under .tools/, and are linked into .tools/bin/.
mkdir -p .tools/bin

# install PACKAGE VERSION COMMAND [NAME]
install() {
    prefix="$1-${2%%[.][*]*}"
    if [ ! -x ".tools/$prefix/bin/$3" ]; then
        if ! command -v micromamba >/dev/null; then
            echo "micromamba is needed to install $1 $2. Install micromamba, or put $3 on PATH yourself." >&2
            exit 1
        fi
        rm -rf ".tools/$prefix"
        micromamba create --quiet --yes --prefix "$PWD/.tools/$prefix" --channel conda-forge "$1=$2"
    fi
    ln -sf "../$prefix/bin/$3" ".tools/bin/${4:-$3}"
}
