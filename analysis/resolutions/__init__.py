"""The analysis of resolutions: paragraph types, tags and relations."""
