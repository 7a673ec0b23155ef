EXTRA_DIST += %D%/changelog %D%/control %D%/copyright %D%/rules %D%/source/format
