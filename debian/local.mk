EXTRA_DIST += %D%/changelog %D%/control %D%/copyright %D%/postinst %D%/postrm \
	%D%/prerm %D%/rules %D%/source/format
