<s:Envelope xmlns:s="urn:s"><s:Header><RelatesTo>urn:uuid:7</RelatesTo></s:Header><s:Body>
<ProbeMatch><Scopes>onvif://www.onvif.org/name/Front%20door</Scopes>
<XAddrs>https://192.0.2.3/a http://me:pw@192.0.2.3:8080/onvif</XAddrs></ProbeMatch>
<UTCDateTime><Year>2000</Year><Month>1</Month><Day>2</Day><Hour>3</Hour><Minute>4</Minute><Second>5</Second></UTCDateTime>
<Media><XAddr>http://192.0.2.3/media</XAddr></Media>
<Profiles token="a"><SourceToken>1</SourceToken><VideoEncoderConfiguration><Encoding>H264</Encoding>
<Width>1920</Width><Height>1080</Height></VideoEncoderConfiguration></Profiles>
<Profiles token="b"><SourceToken>1</SourceToken><VideoEncoderConfiguration><Encoding>H264</Encoding>
<Width>640</Width><Height>360</Height></VideoEncoderConfiguration></Profiles>
<Uri>rtsp://192.0.2.3:554;live?a=1&amp;b=2</Uri></s:Body></s:Envelope>
