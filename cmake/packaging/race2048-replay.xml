<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-race2048-replay">
    <comment>Race 2048 replay</comment>
    <magic><match type="string" offset="0" value="R2048\n"/></magic>
    <glob pattern="*.r2048"/>
  </mime-type>
</mime-info>
